import os
import plistlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from jobspiders.admin.setup import schedules
from jobspiders.config import environment
from jobspiders.errors import InputError
from jobspiders.home import Home

ODD_FOLDERS = ["plain", "my 100% $HOME [jobs]", 'O\'Brien & "Söhne" $x %h']


def job_in(folder):
    """Its program prints what it was started with."""
    (folder / "home").mkdir(parents=True)
    (folder / "home" / "secrets.env").write_text("# A comment\nANTHROPIC_API_KEY='a $b%'\n")
    (folder / "jobspiders").write_text('#!/bin/sh\nprintf "%s\\n" "$*" "$JOBSPIDERS_HOME" "$ANTHROPIC_API_KEY"\n')
    (folder / "jobspiders").chmod(0o700)
    return schedules.Job("jobspiders", folder / "jobspiders", folder / "home")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program) and not os.environ.get("CI"), reason=f"no {program}")


@needs("systemd-analyze")
@pytest.mark.parametrize("name", ODD_FOLDERS)
def test_systemd_accepts_the_units_and_reads_their_paths(tmp_path, name):
    job = job_in(tmp_path / name)
    schedule = schedules.systemd(job, tmp_path / "units")
    schedules.write(schedule, force=False)
    command = ["systemd-analyze", "--user", "verify", *schedule.files]
    env = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0
    assert "jobspiders" not in done.stderr
    dump = subprocess.run(command, env=env | {"SYSTEMD_LOG_LEVEL": "debug"}, capture_output=True, text=True).stdout
    assert f"Environment: JOBSPIDERS_HOME={job.home}\n" in dump
    assert f"EnvironmentFile: -{str(job.home).replace('[', '[[]')}/secrets.env\n" in dump
    assert "Persistent: yes" in dump


@pytest.mark.parametrize("name", ODD_FOLDERS)
def test_the_cron_line_and_the_agent_start_a_run_with_its_secrets(tmp_path, name):
    job = job_in(tmp_path / name)
    [line], [agent] = schedules.cron(job, None).files.values(), schedules.launchd(job, tmp_path).files.values()
    agent = plistlib.loads(agent.encode())
    assert [time["Minute"] for time in agent["StartCalendarInterval"]] == [0, 10, 20, 30, 40, 50]
    assert line.startswith("*/10 * * * * ")
    as_cron_reads_it = re.split(r"(?<!\\)%", line.split(" ", 5)[5])[0].replace(r"\%", "%")
    for command in (["/bin/sh", "-c", as_cron_reads_it], agent["ProgramArguments"]):
        subprocess.run(command, env={}, check=True)
        assert (job.home / "last-run.log").read_text().splitlines() == ["run", str(job.home), "a $b%"]
        (job.home / "last-run.log").unlink()


@needs("systemd-analyze")
@pytest.mark.parametrize(
    ("every", "cron", "systemd", "launchd"),
    [
        ("day", "35 4 * * * ", "*-*-* 04:35", {"Hour": 4, "Minute": 35}),
        ("month", "35 4 1 * * ", "*-*-01 04:35", {"Day": 1, "Hour": 4, "Minute": 35}),
    ],
)
def test_a_snapshot_has_a_schedule_of_its_own(tmp_path, every, cron, systemd, launchd):
    target = tmp_path / ODD_FOLDERS[2]
    job = job_in(tmp_path).for_snapshot(target, schedules.SNAPSHOT_FREQUENCIES[every])
    [line], [agent] = schedules.cron(job, None).files.values(), schedules.launchd(job, tmp_path).files.values()
    assert line.startswith(cron) and line.endswith("# jobspiders-snapshot\n")
    assert plistlib.loads(agent.encode())["StartCalendarInterval"] == [launchd]
    subprocess.run(["/bin/sh", "-c", line.removeprefix(cron).replace(r"\%", "%")], env={}, check=True)
    assert (job.home / "last-snapshot.log").read_text().splitlines()[0] == f"snapshot {target}"
    units = schedules.systemd(job, tmp_path)
    schedules.write(units, force=False)
    env = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path), "SYSTEMD_LOG_LEVEL": "debug"}
    command = ["systemd-analyze", "--user", "verify", *units.files]
    dump = subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout
    assert f"OnCalendar={systemd}\n" in units.files[tmp_path / "jobspiders-snapshot.timer"]
    assert rf"""snapshot "{tmp_path}/O'Brien & \"Söhne\" \$\$x %h""" in dump


def test_the_command_schedules_a_snapshot(user, tmp_path):
    user.write("config.toml", "public_index = true\n")
    output = user("schedule", "cron", "--snapshot", tmp_path / "www", "--every", "month", "--print").stdout
    assert output.startswith("35 4 1 * * ") and f"snapshot {tmp_path}/www #" in output
    assert "--snapshot" in user("schedule", "cron", "--every", "day", status=2).output


def test_the_command_writes_files_and_turns_nothing_on(user, tmp_path):
    user.env |= {"XDG_CONFIG_HOME": str(tmp_path), "ANTHROPIC_API_KEY": "hush"}
    service = tmp_path / "systemd/user/jobspiders.service"
    assert "OnCalendar=*:0/10" in user("schedule", "systemd", "--print").stdout
    assert not service.exists()
    output = user("schedule", "systemd").output
    assert "systemctl --user enable --now jobspiders.timer" in output
    assert "not in that file: ANTHROPIC_API_KEY" in output
    assert "hush" not in output + service.read_text()
    assert f'ExecStart="{Path(sys.executable).with_name("jobspiders")}" run' in service.read_text()
    assert (user.home / "secrets.env").stat().st_mode & 0o777 == 0o600
    user("schedule", "systemd")
    service.write_text("edited")
    assert "--force" in user("schedule", "systemd", status=1).output
    assert service.read_text() == "edited"
    assert "not a valid schedule name" in user("schedule", "cron", "--name", "a b", status=1).output


def test_a_path_with_a_line_break_is_refused():
    with pytest.raises(InputError, match="line break"):
        schedules.Job("jobspiders", Path("/bin/jobspiders"), Path("/home/a\nb"))


@pytest.mark.parametrize(
    "line", ["export A=hush", "A = hush", "A=hu$h", "A=hush now", "A=“hush”", "A=hush\r", 'A="$x"']
)
def test_a_secret_that_would_be_misread_is_pointed_out_but_not_shown(tmp_path, line):
    (tmp_path / "secrets.env").write_bytes(f"{line}\n".encode())
    with pytest.raises(InputError, match=r"line 1|Windows") as error:
        environment.read(Home(tmp_path).secrets_path)
    assert "hush" not in str(error.value).replace(str(tmp_path), "")


def test_completion_in_bash(user):
    script = user("completion", "bash").stdout + (
        '\nCOMP_WORDS=(jobspiders init --preset us); COMP_CWORD=3; _jobspiders_completion jobspiders; echo "$COMPREPLY"'
    )
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    assert subprocess.run(["bash", "-c", script], env=env, capture_output=True, text=True).stdout == "us-internships\n"
    assert "compdef" in user("completion", "zsh").stdout
    assert "complete --no-files" in user("completion", "fish").stdout
