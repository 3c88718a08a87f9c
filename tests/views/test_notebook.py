"""A document in JupyterLab: a real server and kernel on loopback, seen in a browser."""

import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import drsalign

PATIENCE = 180
"""Seconds. JupyterLab starts slowly on a busy machine."""


@pytest.fixture(scope="module")
def lab(tmp_path_factory, root, story, hostile):
    """The address of a server, up to a notebook's name, and its folder. It reads none of the user's settings."""
    folder = tmp_path_factory.mktemp("jupyter")
    drsalign.write([story, hostile], folder / "two.json", "json")
    token = secrets.token_hex()
    homes = "JUPYTER_CONFIG_DIR JUPYTER_DATA_DIR JUPYTER_RUNTIME_DIR IPYTHONDIR".split()
    options = [
        "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", f"--IdentityProvider.token={token}",
        # These would ask the internet for news, updates and extensions.
        "--LabApp.news_url=None", "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.expose_app_in_browser=True",
    ]  # fmt: skip
    environment = os.environ | dict.fromkeys(homes, str(folder)) | {"PYTHONPATH": str(root)}
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", *options], cwd=folder, env=environment) as server:
        try:
            yield f"{_address(folder / f'jpserver-{server.pid}.json', server)}doc/tree/{{}}?token={token}", folder
        finally:
            server.terminate()


def _address(record, server):
    deadline = time.monotonic() + PATIENCE
    while not (record.exists() and record.read_text().endswith("}")):
        assert server.poll() is None and time.monotonic() < deadline, "JupyterLab did not start"
        time.sleep(0.2)
    return json.loads(record.read_text())["url"]


def test_a_notebook_shows_the_same(browser, lab, hostile):
    address, folder = lab
    code = "import drsalign\nstory, other = drsalign.read('two.json')\ndisplay(story)\nother"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=kernel)
    nbformat.write(notebook, folder / f"{browser.name}.ipynb")
    browser.resize(1400, 1000)
    browser.driver.get(address.format(f"{browser.name}.ipynb"))
    wait = WebDriverWait(browser.driver, PATIENCE)
    session = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
    wait.until(lambda _: browser.run(f"return {session}?.kernel?.status === 'idle'"))
    wait.until(lambda _: not browser.texts("#jupyterlab-splash"))
    browser.find(".jp-Cell .cm-content").click()
    ActionChains(browser.driver).key_down(Keys.CONTROL).send_keys(Keys.ENTER).key_up(Keys.CONTROL).perform()
    wait.until(lambda _: browser.texts(".jp-OutputArea-executeResult, [data-mime-type$='stderr']"))
    assert len(browser.texts(".drsalign .prose")) == 2, browser.texts(".jp-OutputArea")

    assert browser.texts(".prose")[1] == hostile.text and not browser.run("return window.attacked")
    assert browser.texts(".fact.denied > div") == ["denied Owls sing"]
    assert browser.find(".prose").rect["x"] + browser.find(".prose").rect["width"] < browser.find(".fact").rect["x"]
    browser.point(browser.find(".fact bdi", "windmill"))
    assert browser.texts(".prose .lit") == ["windmill"]
    assert browser.texts(".card p")[0] == "windmill.n.01 a mill that is powered by the wind"
    browser.find("[aria-label='DRS of sentence 3']").click()
    browser.press(Keys.TAB, Keys.DOWN * 4)
    assert browser.texts(".prose .lit") == ["sing"]
    browser.run("document.body.dataset.jpThemeLight = 'false'")
    assert browser.run("return getComputedStyle(document.querySelector('.drsalign')).colorScheme") == "dark"
    browser.run(f"return {session}.shutdown()")
