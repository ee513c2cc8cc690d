from django.contrib.auth.views import LogoutView
from django.urls import path

from caseboard.pages.accounts import own, passwords, people, signing_in

urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign_in"),
    path("sign-in/code/", own.code, name="code"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("setup/", signing_in.setup, name="setup"),
    path("password/", passwords.forgot, name="forgot_password"),
    path("password/<uidb64>/<token>/", passwords.ChoosePassword.as_view(), name="choose_password"),
    path("account/", own.account, name="account"),
    path("account/app/", own.add_app, name="add_app"),
    path("account/app/remove/", own.remove_app, name="remove_app"),
    path("account/recovery-codes/", own.recovery_codes, name="recovery_codes"),
    path("account/recovery-codes/new/", own.new_recovery_codes, name="new_recovery_codes"),
    path("people/", people.everyone, name="people"),
    path("people/invite/", people.invite, name="invite"),
    path("people/codes/", people.require_codes, name="require_codes"),
    path("people/<int:pk>/", people.person, name="person"),
    path("people/<int:pk>/link/", people.new_link, name="password_link"),
    path("people/<int:pk>/lost-phone/", people.lost_phone, name="lost_phone"),
]
