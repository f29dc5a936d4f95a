# PostgreSQL, two nodes and their coordinator. No port is published. See docs/deployment.md.
x-shared: &shared
  JOBSPIDERS_DATABASE_URL: postgresql://jobspiders@database/jobspiders
  PGPASSWORD: ${DATABASE_PASSWORD:?set it to a long random text}
  JOBSPIDERS_SCRAPYD_PASSWORD: ${SCRAPYD_PASSWORD:?set it to a long random text of letters and digits}
  # A variable without a value is passed on from your shell, where it is set.
  JOBSPIDERS_IMAP_PASSWORD:

x-node: &node
  build: { context: ., target: node }
  init: true
  restart: unless-stopped
  environment: *shared

services:
  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: jobspiders
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set it to a long random text}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "jobspiders"]
      interval: 5s

  node1: *node
  node2: *node

  coordinator:
    build: { context: ., target: jobspiders }
    command: ["cluster", "--watch", "node1", "node2"]
    init: true
    restart: unless-stopped
    environment:
      <<: *shared
      ANTHROPIC_API_KEY:
      JOBSPIDERS_SMTP_PASSWORD:
      JOBSPIDERS_APPRISE_URLS:
    volumes: ["home:/data"]
    depends_on:
      database: { condition: service_healthy }
      node1: { condition: service_started }
      node2: { condition: service_started }

volumes:
  database:
  home:
