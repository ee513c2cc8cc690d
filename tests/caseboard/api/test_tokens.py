import io
import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from cases.models import ApiToken, AuditEntry, Role, User
from tests.caseboard.api.calling import Caller, every_table


def works(secret):
    headers = {"Authorization": f"Bearer {secret}"}
    return Client().get("/api/v1/letters", headers=headers).status_code == 200


def test_a_token_is_shown_once_stored_hashed_and_works_until_revoked(signed_in, now):
    shown = signed_in.post("/account/tokens/", {"name": "<b>CRM"}, follow=True).text
    secret = re.search(r"cb_[\w-]+", shown)[0]
    assert "<b>CRM" not in shown and secret not in repr(every_table())
    again = signed_in.get("/account/tokens/new/", follow=True).text
    assert secret not in again and "Never used" in again
    assert works(secret) and "Last used" in signed_in.get("/account/tokens/").text
    signed_in.post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert not works(secret) and AuditEntry.objects.filter(action="token").count() == 2


def test_only_an_administrator_sees_and_revokes_others_and_only_at_her_site(
    signed_in, dana, luis, outsider
):
    callers = [Caller(x.user, f"{x.name}'s CRM") for x in (luis, outsider)]

    def revoke_all():
        listed = signed_in.get("/account/tokens/").text.count("/revoke/")
        for token in ApiToken.objects.all():
            signed_in.post(f"/account/tokens/{token.pk}/revoke/")
        return listed, [works(x.secret) for x in callers]

    assert revoke_all() == (0, [True, True])
    User.objects.filter(pk=dana.user.pk).update(role=Role.ADMINISTRATOR)
    assert revoke_all() == (1, [False, True])


def test_the_command_prints_only_the_token(dana):
    call_command("make_token", "--as", "dana", stdout=(out := io.StringIO()))
    assert re.fullmatch(r"\S+\n", out.getvalue()) and works(out.getvalue().strip())
    with pytest.raises(CommandError, match="no active user"):
        call_command("make_token", "--as", "nobody")
