import pytest

from jobspiders.rules.addresses import is_private

PRIVATE = """localhost LOCALHOST. app.localhost 127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1
192.168.1.1 169.254.169.254 100.64.0.1 224.0.0.1
::1 [::1] :: fe80::1 fd00::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::"""


@pytest.mark.parametrize("host", PRIVATE.split())
def test_private(host):
    assert is_private(host)


@pytest.mark.parametrize(
    "host", ["example.org", "localhost.example", "93.184.216.34", "2606:4700::1", "::ffff:8.8.8.8", ""]
)
def test_public(host):
    assert not is_private(host)
