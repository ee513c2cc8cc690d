"""A director's visits to the trial's server: over HTTPS, trusting only Caddy's own authority."""

import io
import ssl
import sys
from datetime import date, timedelta

import httpx
from bs4 import BeautifulSoup

AUTHORITY = "/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"
PASSWORD = "four pantry doors"


def submit(page, having, files=None, **typed):
    """Sends the form that matches `having`, as the page filled it in."""
    form = BeautifulSoup(page.text, "html.parser").select_one(f"form{having}")
    assert form, f"{page.url} has no form{having}:\n{page.text}"
    data = {}
    for box in form.select("input[name]:not([type=file]), select[name]"):
        if box.name == "select":
            data[box["name"]] = (box.select_one("[selected]") or box.option).get("value", "")
        elif box.get("type") not in ("checkbox", "radio") or box.has_attr("checked"):
            data[box["name"]] = box.get("value", "on" if box.has_attr("checked") else "")
    address = page.url.join(form.get("action", ""))
    return client.post(address, data=data | typed, files=files).raise_for_status()


def signed_in(path):
    page = submit(client.get(path), ":has([name=password])", username="dana", password=PASSWORD)
    assert page.url.raw_path.decode() == path, page.text
    assert all(cookie.secure for cookie in client.cookies.jar)
    return page


def set_up(link):
    account = {"username": "dana", "password1": PASSWORD, "password2": PASSWORD}
    office = {"pantry": "Trial Pantry", "state": "TX", "time_zone": "America/Chicago"}
    page = submit(client.get(link), ":has([name=password1])", **account, **office)
    assert "sessionid" in client.cookies, page.text


def import_sheet():
    ends = date.today() + timedelta(20)  # noqa: DTZ011
    sheet = f"household_id,first_name,last_name,program,ends\nT-1,Zebulon,Trial,snap,{ends}\n"
    page = submit(signed_in("/import/"), ":has([name=file])", {"file": ("a.csv", sheet.encode())})
    submit(submit(page, ":has(select)"), "[action$='/confirm/']")


def has_household():
    assert "Trial" in signed_in("/households/?q=Zebulon").text
    assert "T-1,Zebulon,Trial" in client.get("/export/?format=csv").text


def post_phone_photo():
    from PIL import Image, ImageDraw
    from pillow_heif import from_pillow

    words = "Earnings Statement\nEmployee: Zebulon Trial\nPay date: 12/18/2026\nGross pay: $900.00"
    picture, photo = Image.new("RGB", (1500, 2000), "white"), io.BytesIO()
    ImageDraw.Draw(picture).text((100, 100), f"{words}\nNet pay: $780.00", "black", font_size=60)
    from_pillow(picture).save(photo)
    files = {"files": ("stub.heic", photo.getvalue())}
    page = submit(signed_in("/mail/"), ":has([name=files])", files, keep_poor="on")
    assert "Added 1 paper" in page.text, page.text


def post_largest_request(limit):
    """The last file is named in the answer only if all of the request got through."""
    blank = bytes(int(limit) // 3 - 1000)
    files = [("files", (f"blank-{number}.pdf", blank)) for number in (1, 2, 3)]
    assert "blank-3.pdf" in submit(signed_in("/mail/"), ":has([name=files])", files).text


def call_api(token):
    assert client.get("/api/v1/households").status_code == 401
    answer = client.get("/api/v1/households", headers={"Authorization": f"Bearer {token}"})
    assert answer.json()["count"] == 1, answer.text


def back_up():
    """By the service itself, so inside its unit's restrictions."""
    submit(signed_in("/settings/"), "[action$='/backups/']", do="test")


if __name__ == "__main__":
    address, visit, *arguments = sys.argv[1:]
    client = httpx.Client(
        base_url=address,
        headers={"Origin": address},
        verify=ssl.create_default_context(cafile=AUTHORITY),
        follow_redirects=True,
        timeout=120,
    )
    globals()[visit](*arguments)
