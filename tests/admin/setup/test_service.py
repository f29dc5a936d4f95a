"""`schedule --start`, and how `start` knows of a schedule."""

import plistlib

from jobspiders.admin.setup import schedules


def test_each_scheduler_keeps_start_running(user):
    unit = user("schedule", "systemd", "--start", "--print").stdout
    assert 'start "--no-browser"\nRestart=on-failure' in unit and "[Timer]" not in unit
    agent = plistlib.loads(user("schedule", "launchd", "--start", "--print").stdout.encode())
    assert (agent["RunAtLoad"], agent["KeepAlive"]) == (True, {"SuccessfulExit": False})
    assert user("schedule", "cron", "--start", "--print").stdout.startswith("@reboot ")
    assert "next boots" in user("schedule", "cron", "--start").stdout


def test_a_systemd_timer_counts_once_it_is_enabled_and_for_its_home_only(user, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    user("schedule", "systemd")
    assert not schedules.is_active(user.home)
    (wants := tmp_path / "systemd/user/timers.target.wants").mkdir()
    (wants / "jobspiders.timer").symlink_to(wants.parent / "jobspiders.timer")
    assert (schedules.is_active(user.home), schedules.is_active(tmp_path / "other")) == (True, False)
