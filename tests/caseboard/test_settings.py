"""Every setting means what was written, and no refusal repeats a secret."""

import json
from urllib.parse import unquote, urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured

from caseboard import env_file, service_urls
from caseboard.backup import sealing
from nightdesk import broker
from tests.homes.running import caseboard
from tests.office import Redis

PASSPHRASE = "$ecret horse battery"
PASSWORDS = ["p#ss", "pa/ss", "12/34", "pa?ss", "a?b=c", "p@ss/word", "p:a;s[s]", "100%", "a+b c"]


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
        return env_file.read(tmp_path / ".env")

    return read


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (PASSPHRASE, PASSPHRASE),
        ("${HOME} $$ #1 # and more", "${HOME} $$ #1 # and more"),
        (r"E:\Backups", r"E:\Backups"),
        (r'"E:\Backups\new"  ', r"E:\Backups\new"),
        (r'"\\nas\backups"', r"\\nas\backups"),
        ('"E:\\"', "E:\\"),
        (r"'a\\b'", r"a\\b"),
        (r'"E:\\Backups"', r"E:\Backups"),
        (r'"say \"a\$b\""', 'say "a$b"'),
        ("\"it's", "\"it's"),
        ("a=b", "a=b"),
    ],
)
def test_a_value_is_what_it_says(read, written, meant):
    assert read(f"NAME={written}") == {"NAME": meant}


def test_it_takes_a_file_as_notepad_or_a_shell_user_leaves_it(read):
    text = "\ufeffA=1\r\n\r\n  # a note\r\nexport B=2\r\n  C = 3 \r\nA=4\r\n"
    assert read(text) == {"A": "4", "B": "2", "C": "3"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("A=1\nCASEBOARD_BACKUP_PASSPHRASE: hush", "line 2 .* CASEBOARD_BACKUP_PASSPHRASE cannot"),
        ("A=1\nB=hush é".encode("cp1252"), "line 2 .* UTF-8"),
        ("B=hush".encode("utf-16-le"), "UTF-8"),
    ],
)
def test_an_unreadable_setting_is_refused_without_its_value(read, content, said):
    with pytest.raises(ImproperlyConfigured, match=said) as refusal:
        read(content)
    assert "hush" not in str(refusal.value)


def test_a_stray_line_is_left_out_and_named_by_its_number(read, capsys):
    assert read("A=1\nhush hush") == {"A": "1"}
    said = capsys.readouterr().err
    assert "line 2" in said and "hush" not in said


def test_a_passphrase_that_starts_with_a_dollar_encrypts_the_backup(migrated_home, tmp_path):
    (migrated_home / ".env").write_text(f"CASEBOARD_BACKUP_PASSPHRASE={PASSPHRASE}")
    caseboard(migrated_home, ["backup", tmp_path / "out"])
    with (tmp_path / "out").open("rb") as sealed, (tmp_path / "plain").open("wb") as plain:
        assert sealed.read(len(sealing.MARK)) == sealing.MARK
        sealing.unseal(sealed, plain, PASSPHRASE)


@pytest.mark.parametrize("password", PASSWORDS)
def test_a_password_is_pasted_into_an_address_as_it_is(password):
    mail = service_urls.mail(f"smtp+tls://me@pantry.test:{password}@mail.test:587")
    found = [mail[f"EMAIL_{key}"] for key in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT")]
    assert found == ["me@pantry.test", password, "mail.test", 587]
    db = service_urls.database(f"postgres://me:{password}@db.test/cases?sslmode=require")
    found = [db[key] for key in ("PASSWORD", "HOST", "NAME", "OPTIONS")]
    assert found == [password, "db.test", "cases", {"sslmode": "require"}]
    redis = urlsplit(service_urls.redis(f"redis://:{password}@cache.test/1"))
    assert (unquote(redis.password), redis.hostname, redis.path) == (password, "cache.test", "/1")


@pytest.mark.parametrize(
    ("url", "key", "value"),
    [
        ("postgres://me:p%23ss@db.test/cases", "PASSWORD", "p#ss"),
        ("postgres://me:pw@db.test:5432/cases?application_name=a@b", "HOST", "db.test"),
        ("postgres://db.test:5432/cases?user=me@corp", "OPTIONS", {"user": "me@corp"}),
        ("postgres://me:pw@a.test:1,b.test:2/cases", "HOST", "a.test,b.test"),
        ("postgres:////run/postgresql/cases", "HOST", "/run/postgresql"),
        ("sqlite:///C:/Users/me@corp/cases.db", "NAME", "C:/Users/me@corp/cases.db"),
    ],
)
def test_an_address_that_was_well_formed_keeps_its_meaning(url, key, value):
    assert service_urls.database(url)[key] == value


@pytest.mark.parametrize(
    ("url", "at_once"),
    [("smtps://m:465", True), ("smtp+tls://m:465", True), ("smtps://m:587", False)],
)
def test_port_465_starts_with_tls(url, at_once):
    mail = service_urls.mail(url)
    assert (mail.get("EMAIL_USE_SSL", False), mail["EMAIL_USE_TLS"]) == (at_once, not at_once)


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("EMAIL_URL", "smtp://me:hush#hush"),
        ("DATABASE_URL", "//me:hush@127.0.0.1/cases"),
        ("REDIS_URL", "redis://:hush@127.0.0.1:hush"),
    ],
)
def test_a_wrong_address_is_named_and_not_repeated(tmp_path, name, url):
    said = caseboard(tmp_path, ["board"], fails=True, **{name: url}).stderr
    assert f"{name} must be" in said and "hush" not in said


def test_redis_takes_an_awkward_password(settings):
    with Redis(password="p#a/s;s") as redis:
        settings.REDIS_URL = service_urls.redis(redis.url.replace("//", "//:p#a/s;s@"))
        with broker.make_app().connection_for_write() as connection:
            assert connection.default_channel.client.ping()


def test_a_new_home_takes_its_first_account_and_a_variables_name_as_written(tmp_path):
    look = "import json, django.conf as c; print(json.dumps(c.settings.TWILIO_AUTH_TOKEN))"
    done = caseboard(
        tmp_path / "new",
        ["createsuperuser", "--noinput", "--username", "dana", "--email", "", "-v0"],
        ["shell", "-v0", "-c", f"assert User.objects.get().is_superuser; {look}"],
        TWILIO_AUTH_TOKEN="$OTHER",
        OTHER="hush",
    )
    assert json.loads(done.stdout) == "$OTHER"
    assert "TWILIO_AUTH_TOKEN is taken as written" in done.stderr


def test_djangos_other_commands_refuse_a_new_home_plainly(tmp_path):
    assert "caseboard migrate" in caseboard(tmp_path, ["clearsessions"], fails=True).stderr
