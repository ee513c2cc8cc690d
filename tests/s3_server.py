"""A local S3 server on loopback, and made-up credentials that are good nowhere else."""

import os
from uuid import uuid4

import boto3
import pytest

FAKE = {
    "AWS_ACCESS_KEY_ID": "made-up-key",
    "AWS_SECRET_ACCESS_KEY": "made-up-secret",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "NO_PROXY": "127.0.0.1",
    "no_proxy": "127.0.0.1",
}


@pytest.fixture(scope="module")
def s3_url():
    pytest.importorskip("storages", reason="needs the s3 extra")
    server = pytest.importorskip("moto.server").ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    server.stop()


@pytest.fixture
def bucket(s3_url, monkeypatch):
    for name, value in FAKE.items():
        monkeypatch.setenv(name, value)
    s3 = boto3.Session().resource("s3", endpoint_url=s3_url)
    return s3.create_bucket(Bucket=f"papers-{uuid4().hex}")


def keep_files_in(settings, bucket_name, url):
    options = {"bucket_name": bucket_name, "endpoint_url": url}
    default = {"BACKEND": "cases.lib.bucket.BucketStorage", "OPTIONS": options}
    settings.STORAGES = {**settings.STORAGES, "default": default}
    settings.CASEBOARD_S3_BUCKET = bucket_name
