# Two images: `node` is a Scrapyd that waits for its egg, and `jobspiders` is the command.
FROM python:3.12-slim AS base
COPY pyproject.toml README.md /source/
COPY tools/build_package.py /source/tools/
COPY jobspiders /source/jobspiders
RUN pip install --no-cache-dir '/source[node]' && rm -r /source && useradd --create-home jobspiders

FROM base AS node
# Only the libraries stay: Scrapyd would prefer an installed jobspiders to the egg.
RUN pip uninstall --yes jobspiders \
    && mkdir /etc/scrapyd \
    && printf '[scrapyd]\nbind_address = 0.0.0.0\nmax_proc = 1\npoll_interval = 1\nusername = jobspiders\n' \
        > /etc/scrapyd/scrapyd.conf
USER jobspiders
WORKDIR /home/jobspiders
EXPOSE 6800
# Scrapyd runs any code that it is sent, so it does not start without a password.
CMD ["sh", "-ec", "umask 077; SCRAPYD_PASSWORD=${JOBSPIDERS_SCRAPYD_PASSWORD:?} exec scrapyd --pidfile="]

FROM base AS jobspiders
# For the tracker.
RUN apt-get update && apt-get install --yes --no-install-recommends git openssh-client && rm -r /var/lib/apt/lists/* \
    && install --directory --owner jobspiders --mode 700 /data
USER jobspiders
ENV JOBSPIDERS_HOME=/data
VOLUME /data
ENTRYPOINT ["jobspiders"]
CMD ["watch"]
