import os

from caseboard.configuring import following

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "caseboard.settings")
application = following.application()
