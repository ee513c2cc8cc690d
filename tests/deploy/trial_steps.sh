#!/usr/bin/env bash
# What tests/deploy/trial does inside its container. Each step builds on those before it.
set -eEuo pipefail
[[ $(systemd-detect-virt) == systemd-nspawn ]] || { echo "Run tests/deploy/trial instead." >&2 && exit 1; }
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
cd /root/caseboard

domain=board.localhost # Caddy signs for such a name itself, and asks no authority
home=/var/lib/caseboard
caddyfile=/etc/caddy/Caddyfile

online() { deploy/install $domain "$@" 2>&1 | tee /root/said; }
refused() { if deploy/install "$@" 2>&1 | tee /root/said; then return 1; fi; }
said() { grep -qF "$1" /root/said; }
lacks() { ! grep "$@"; }
visit() { /opt/caseboard/bin/python tests/deploy/trial_visit.py "https://$domain" "$@"; }
pid() { systemctl show -P MainPID caseboard; }
fetch() { curl -sk --retry 5 --retry-all-errors --retry-delay 1 "$@"; }
shell() { caseboard shell -v 0 -c "$1"; }
wipe() {
    systemctl disable -q --now caseboard
    rm -rf $home /opt/caseboard /var/backups/caseboard /usr/local/bin/caseboard
}

first_install() {
    online
    [[ $(ps -o user:20= -p "$(pid)") == caseboard ]]
    [[ $(stat -c %a $home/.env) == 600 ]]
    [[ $(grep -o '^[A-Z_]*' $home/.env | sort | xargs) == "CASEBOARD_BACKUP_DIR CASEBOARD_BACKUP_PASSPHRASE CASEBOARD_URL" ]]
    said "$(sed -n 's/^CASEBOARD_BACKUP_PASSPHRASE=//p' $home/.env)"
    [[ $(fetch -o /dev/null -w '%{redirect_url}' http://$domain/) == "https://$domain/" ]]
    [[ -z $(systemd-analyze verify caseboard.service caseboard@web.service 2>&1) ]]
    caseboard check --deploy --fail-level WARNING
    visit set_up "$(grep -o 'https://.*code=.*' /root/said)"
}

office_work() {
    visit import_sheet
    visit has_household
    visit post_phone_photo
    for _ in {1..120}; do
        shell 'from cases.models import Proposal as P; print(*P.objects.values())' >/root/read
        if grep -q pay_stub /root/read; then break; fi
        sleep 2
    done
    grep -q pay_stub /root/read
    visit post_largest_request "$(shell 'from caseboard import serving; print(serving.LARGEST_REQUEST)')"
    visit call_api "$(caseboard make_token --as dana)"
    visit back_up
    install -d -o caseboard /srv/scans # as the service sees it
    nsenter --mount --target "$(pid)" runuser -u caseboard -- touch /srv/scans/writable
    grep VmHWM "/proc/$(pid)/status"
    caseboard verify --against /var/backups/caseboard/caseboard-nightly-*.encrypted
}

private_logs() {
    systemctl stop caseboard
    [[ $(curl -sk -e "https://$domain/Zebulon" "https://$domain/households/?q=Zebulon") == *"not answering"* ]]
    systemctl start caseboard
    fetch -f -o /dev/null --retry 60 "https://$domain/healthz"
    fetch "https://$domain/Zebulon" "http://$domain/Zebulon" >/dev/null
    journalctl >/root/journal
    grep -q 'caddy\[' /root/journal
    lacks -ri zebulon /root/journal /var/log/caddy
}

run_again() {
    printf '\nother.localhost {\n\trespond "the other site"\n}\n' >>$caddyfile
    sed -i /CASEBOARD_BACKUP_DIR/d $home/.env
    echo CASEBOARD_NIGHT_HOUR=4 >>$home/.env
    mkdir /etc/systemd/system/caseboard.service.d
    printf '[Service]\nNice=3\n' >/etc/systemd/system/caseboard.service.d/ours.conf
    sha256sum $caddyfile $home/{.env,secret_key} >/root/hers
    online
    lacks -E 'Installing Caseboard|Stopping|code=|passphrase' /root/said
    sha256sum --quiet -c /root/hers
    [[ $(fetch https://other.localhost/) == "the other site" ]]
    refused typo.localhost
    said "This server's address is https://$domain"
}

cannot_install() {
    local before
    before=$(pid)
    cp pyproject.toml /root/
    sed -i 's/"tzdata"/"tzdata<1"/' pyproject.toml
    refused $domain
    mv /root/pyproject.toml .
    [[ $(pid) == "$before" ]]
    visit has_household
}

cannot_start() {
    local last
    last=$(basename "$(printf '%s\n' cases/migrations/0*.py | tail -n 1)" .py)
    cat >cases/migrations/9999_trial.py <<PYTHON
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("cases", "$last")]
    operations = [migrations.RunSQL("CREATE TABLE trial (id integer)")]
PYTHON
    cp caseboard/serving.py /root/
    echo 'raise SystemExit("broken on purpose")' >>caseboard/serving.py
    refused $domain
    mv /root/serving.py caseboard/
    said "the old version is running again"
    visit has_household
    caseboard verify
}

cut_off() { # as when the connection drops in the middle of an upgrade
    local before
    before=$(realpath /opt/caseboard)
    : >/root/said
    deploy/install $domain >/root/said 2>&1 &
    until said "Backed up"; do kill -0 $! && sleep 0.2 || return; done
    kill -HUP $!
    wait $! || said "the old version is running again"
    [[ $(realpath /opt/caseboard) == "$before" ]]
    visit has_household
}

upgrade() { # to the migration that cannot_start left
    online
    caseboard showmigrations cases | grep -F '[X] 9999_trial'
    rm cases/migrations/9999_trial.py
    sha256sum --quiet -c /root/hers
    [[ $(ps -o nice= -p "$(pid)") -eq 3 && $(find /opt/caseboard-versions -mindepth 1 -maxdepth 1 | wc -l) == 1 ]]
    visit has_household
}

new_server() {
    local passphrase
    passphrase=$(sed -n 's/^CASEBOARD_BACKUP_PASSPHRASE=//p' $home/.env)
    cp /var/backups/caseboard/caseboard-nightly-*.encrypted /root/backup
    wipe
    printf '%s {\n\trespond "taken"\n}\n' $domain >$caddyfile
    refused $domain
    said "already has a site"
    printf 'other.localhost {\n\tlog\n\trespond "the other site"\n}\n' >$caddyfile
    CASEBOARD_BACKUP_PASSPHRASE=wrong-passphrase refused $domain /root/backup
    CASEBOARD_BACKUP_PASSPHRASE=$passphrase online /root/backup
    said "$passphrase"
    visit has_household
    caseboard verify
    [[ $(fetch https://other.localhost/) == "the other site" ]]
    private_logs
}

restore_in_place() {
    refused $domain /root/backup
    said "has an office already"
    caseboard backup /var/backups/caseboard/today
    systemctl stop caseboard
    mv $home $home.old
    # At a terminal, where it asks for the passphrase.
    { until said "passphrase:"; do sleep 1; done && sed -n 's/^CASEBOARD_BACKUP_PASSPHRASE=//p' $home.old/.env; } |
        script -qefc "deploy/install $domain /var/backups/caseboard/today" /root/said
    visit has_household
}

from_release() { # installed by hand, as version 0.1.0's manual says
    wipe
    python3 -m venv /opt/caseboard
    /opt/caseboard/bin/pip install -q /root/released
    install -d -o caseboard -m 700 $home
    echo CASEBOARD_URL=https://$domain >$home/.env
    sed "s/{\$CASEBOARD_DOMAIN}/$domain/" /root/released/deploy/Caddyfile >$caddyfile
    cp /root/released/deploy/systemd/caseboard.service /etc/systemd/system/
    systemctl daemon-reload
    systemctl enable -q --now caseboard
    systemctl reload caddy
    fetch -f -o /dev/null --retry 60 "https://$domain/healthz"
    visit set_up "$(journalctl -u caseboard | grep -o 'https://.*code=.*' | tail -n 1)"
    visit import_sheet
    online
    visit has_household
    caseboard verify --against /var/backups/caseboard/caseboard-before-upgrade-*
    private_logs
}

lost_python() { # as after an upgrade of Debian
    rm /opt/caseboard/bin/python3
    echo >>pyproject.toml
    online
    said "Backed up"
    visit has_household
}

food_bank() {
    apt-get install -y -qq --no-install-recommends postgresql redis-server >/dev/null 2>&1
    (cd / && runuser -u postgres -- psql -qc 'CREATE USER caseboard' -c "CREATE DATABASE caseboard OWNER caseboard ENCODING UTF8 TEMPLATE template0")
    systemctl disable -q --now caseboard
    caseboard backup $home/moving.zip
    printf '%s\n' DATABASE_URL=postgres:///caseboard REDIS_URL=redis://localhost >>$home/.env
    caseboard restore $home/moving.zip
    systemctl enable -q --now caseboard@{web,worker,beat}
    echo >>pyproject.toml
    online
    fetch -f -o /dev/null --retry 90 "https://$domain/healthz?strict"
    [[ $(pid) == 0 ]]
    visit has_household
}

[[ $# -gt 0 ]] || set -- first_install office_work private_logs run_again cannot_install cannot_start \
    cut_off upgrade new_server restore_in_place from_release lost_python food_bank
for step; do
    echo "== $step, at $SECONDS s"
    "$step"
done
echo "Every step passed in $SECONDS s, with Caddy $(caddy version) and $(python3 -V)."
