"""Settings come from the environment, or `.env` in the home. docs/configuration.md lists them."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any

import django_stubs_ext

from caseboard import env_file, home, service_urls
from caseboard.configuring.deriving import changeable, number, text, yes

django_stubs_ext.monkeypatch()

CASEBOARD_HOME = home.locate()
for _name, _value in env_file.read(CASEBOARD_HOME / ".env").items():
    os.environ.setdefault(_name, _value)  # where providers' clients look for their keys, too

# What the Settings page can change as well. caseboard/configuring/saved.py keeps these current.
globals().update(changeable())
CASEBOARD_STATE: str
CASEBOARD_URL: str
CASEBOARD_BEHIND_TLS: bool
CASEBOARD_MODEL: str
CASEBOARD_MODEL_URL: str
CASEBOARD_SAVED_FOR_PROVIDER: dict[str, str]
CASEBOARD_SEND_DOCUMENTS: bool
CASEBOARD_BACKUP_DIR: str
CASEBOARD_BACKUP_PASSPHRASE: str
CASEBOARD_WATCH_DIR: str
CASEBOARD_MAIL: bool
CASEBOARD_TEXTS_A_DAY: int
TWILIO_ACCOUNT_SID: str
TWILIO_AUTH_TOKEN: str
TWILIO_FROM: str
CASEBOARD_SAVED: Any = None

SECRET_KEY = text("CASEBOARD_SECRET_KEY") or home.secret_key(CASEBOARD_HOME)
CASEBOARD_MODEL_AT_NIGHT = yes("CASEBOARD_MODEL_AT_NIGHT", "true")
CASEBOARD_MODEL_FALLBACK = text("CASEBOARD_MODEL_FALLBACK", "local")
CASEBOARD_CASE_SECONDS = float(text("CASEBOARD_CASE_SECONDS", "120"))
CASEBOARD_NIGHT_HOUR = number("CASEBOARD_NIGHT_HOUR", 2)
CASEBOARD_NIGHT_TOKENS = number("CASEBOARD_NIGHT_TOKENS", 0)
CASEBOARD_DEMO = yes("CASEBOARD_DEMO")
CASEBOARD_WAKE = "nightdesk.queueing.wake"
CASEBOARD_WAKE_READER = "nightdesk.reading_tasks.wake"
# These name households, but cannot cascade.
CASEBOARD_BEFORE_ERASING = ["nightdesk.digest.forget", "caseboard.api.retries.forget"]
CASEBOARD_BEFORE_ERASING += ["cases.office.folder.copies.forget_where_it_was"]
CASEBOARD_SCHEDULE = [  # name, task, seconds between runs
    ("catch up", "nightdesk.tasks.catch_up", 10),
    ("read", "nightdesk.reading_tasks.read_due", 10),
    ("send", "nightdesk.message_tasks.send_due", 30),
    ("digest", "nightdesk.digest_tasks.queue_digests", 60),
    ("watch folder", "caseboard.tasks.watch_folder", 10),
    ("keep house", "caseboard.tasks.keep_house", 600),
]
REDIS_URL = service_urls.redis(text("REDIS_URL"))

CASEBOARD_BACKUPS_KEPT = number("CASEBOARD_BACKUPS_KEPT", 7)
CASEBOARD_AUDIT_HEADS = text("CASEBOARD_AUDIT_HEADS")

EMAIL_TIMEOUT = 20  # for each command; an upload has limits of its own
CASEBOARD_SLACK_URL = text("CASEBOARD_SLACK_URL")
TWILIO_URL = text("TWILIO_URL", "https://api.twilio.com").rstrip("/")

DATABASES: dict[str, dict[str, Any]] = {
    "default": service_urls.database(text("DATABASE_URL"))
    if text("DATABASE_URL")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": CASEBOARD_HOME / "caseboard.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # IMMEDIATE makes writers queue; FULL survives a power cut; what is erased is overwritten.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=FULL;PRAGMA secure_delete=ON",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The wheel carries templates and fixtures inside the package; a checkout has them beside it.
_package = Path(__file__).parent
RESOURCES = _package if (_package / "templates").exists() else _package.parent
LOCALE_PATHS = [CASEBOARD_HOME / "locale", _package / "pages" / "portal" / "locale"]

INSTALLED_APPS = [
    "caseboard",
    "nightdesk",
    "cases",
    "caseboard.admin_site.Config",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
    "csp",
    "django_otp",
    "django_otp.plugins.otp_totp",
]
MIDDLEWARE = [
    "caseboard.middleware.HttpsBeyondLoopback",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "caseboard.api.gate.Gate",
    "caseboard.pages.unwritable.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "caseboard.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "caseboard.pages.accounts.guard.SignOutWhenIdle",
    "caseboard.pages.accounts.guard.SecondStep",
    "caseboard.pages.unwritable.WhileUnwritable",
    "caseboard.pages.errors.ShowRefusals",
    "caseboard.pages.sent_once.SentOnce",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [RESOURCES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["caseboard.filters", "caseboard.jinja", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "caseboard.pages.unwritable.banner",
                "caseboard.pages.top_bar.counts",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [RESOURCES / "templates"],
        "OPTIONS": {"environment": "caseboard.jinja.environment"},
    },
]
ROOT_URLCONF = "caseboard.urls"
WSGI_APPLICATION = "caseboard.wsgi.application"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'self'"],  # a page previews its own PDFs
    }
}
SILENCED_SYSTEM_CHECKS = [
    "security.W008",  # HttpsBeyondLoopback redirects, and spares the machine's own browser
    "axes.W006",  # accounts are locked, not addresses: a whole office shares one address
]

AUTH_USER_MODEL = "cases.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
if CASEBOARD_DEMO:
    PASSWORD_HASHERS = ["caseboard.demo.passwords.DemoHasher"]
AUTHENTICATION_BACKENDS = [
    "caseboard.accounts.lockout.Lockout",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = ["username"]
AXES_USERNAME_CALLABLE = "caseboard.accounts.lockout.counted_name"
AXES_LOCKOUT_CALLABLE = "caseboard.accounts.lockout.locked_page"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False
OTP_TOTP_ISSUER = "Caseboard"
CASEBOARD_IDLE_MINUTES = number("CASEBOARD_IDLE_MINUTES", 30)
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "board"
LOGOUT_REDIRECT_URL = "sign_in"
CSRF_FAILURE_VIEW = "caseboard.pages.errors.csrf_failure"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

MEDIA_ROOT = CASEBOARD_HOME / "files"
FILE_UPLOAD_PERMISSIONS = 0o600
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "cases.lib.storage.DurableStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
CASEBOARD_S3_BUCKET = text("CASEBOARD_S3_BUCKET")
CASEBOARD_S3_URL = text("CASEBOARD_S3_URL")
if CASEBOARD_S3_BUCKET:
    STORAGES["default"] = {
        "BACKEND": "cases.lib.bucket.BucketStorage",
        "OPTIONS": {"bucket_name": CASEBOARD_S3_BUCKET, "endpoint_url": CASEBOARD_S3_URL or None},
    }

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"private": {"()": "caseboard.logs.PrivateFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "ERROR"},  # it quotes user names, which are sometimes passwords
        # These quote prompts, tool input and the insides of documents.
        **{name: {"level": "CRITICAL"} for name in ("strands", "pypdf", "waitress.queue")},
    },
}
