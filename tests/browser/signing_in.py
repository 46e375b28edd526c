from armybuilder.accounts.models import User
from tests.helpers import PASSWORD


def sign_in(page):
    User.objects.create_superuser("boss", password=PASSWORD)
    page.goto("/account/sign-in/")
    page.get_by_label("Name").fill("boss")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url("**/rosters/")
