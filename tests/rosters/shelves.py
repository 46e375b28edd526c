"""Shorthand for My rosters, its folders and variants."""

from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from tests.helpers import SC, imported


def named(client, name, *lines):
    return imported(client, SC, f"Name: {name}", *(lines or ["Marine"]))


def id_of(path):
    return path.rstrip("/").rpartition("/")[2]


def variant_of(client, path):
    return client.post(f"{path}copy/").url


def new_folder(client, name, *paths):
    folder = client.post("/rosters/folders/", {"name": name}).url.removesuffix("add/")
    client.post(f"{folder}add/", {"roster": list(map(id_of, paths))})
    return folder


def texts(response, xpath):
    return [" ".join(each.text_content().split()) for each in html.fromstring(response.text).xpath(xpath)]


def titles(client, address="/rosters/"):
    return texts(client.get(address), "//div[@class='card-head']/div/*[1]")


def shelf(client):
    """Each folder's name with its rosters, and under no name those that are in none."""
    links = html.fromstring(client.get("/rosters/").text).xpath("//ul[@class='folders']//a")
    return {"": titles(client), **{link.findtext(".//b"): titles(client, link.get("href")) for link in links}}


def upload(client, data):
    return client.post("/import/", {"file": SimpleUploadedFile("my-rosters.zip", data)}, follow=True)
