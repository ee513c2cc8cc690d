"""The product's settings, in a scratch home, cut off from the developer's own configuration."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith(
        ("CASEBOARD_", "TWILIO_", "AWS_", "ANTHROPIC_", "OPENAI_", "OLLAMA_", "OTEL_")
    ):
        del os.environ[name]
for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
    os.environ.pop(name, None)
os.environ["CASEBOARD_HOME"] = tempfile.mkdtemp(prefix="caseboard-tests-")
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
atexit.register(shutil.rmtree, os.environ["CASEBOARD_HOME"], ignore_errors=True)

from caseboard.settings import *  # noqa: E402, F403
from caseboard.settings import CASEBOARD_HOME, DATABASES  # noqa: E402

# A file, so that threads and live servers see what the product would.
DATABASES["default"]["NAME"] = str(CASEBOARD_HOME / "tests.sqlite3")
DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL;PRAGMA synchronous=OFF"
DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000  # savepoints crowd out the usual 128
WHITENOISE_AUTOREFRESH = True  # or each test's client would index every static file
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CASEBOARD_IDLE_MINUTES = 0  # tests move the clock by days
