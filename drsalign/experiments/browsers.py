"""The system's Chromium and Firefox, headless, for testing and timing the HTML pages. Nothing is downloaded."""

import os
from shutil import which
from typing import Any, Self

from selenium import webdriver

_PROGRAMS = {"chromium": ("chromium", "chromedriver"), "firefox": ("firefox-esr", "geckodriver")}
BROWSERS = tuple(_PROGRAMS)

_CHROMIUM_FLAGS = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
)
_FIREFOX_SCHEMES = {"dark": 0, "light": 1}
"""The values of its preference for the colour scheme of pages."""


def missing_programs(name: str) -> list[str]:
    return [program for program in _PROGRAMS[name] if not which(program)]


class Browser:
    def __init__(self, name: str) -> None:
        self.name = name
        # Given both paths, Selenium does not start its manager, which would look for downloads.
        program, driver = (str(which(program)) for program in _PROGRAMS[name])
        self.driver: Any = _chromium(program, driver) if name == "chromium" else _firefox(program, driver)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.driver.quit()

    def run(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(script, *arguments)

    def resize(self, width: int, height: int, zoom: int = 1) -> None:
        """The size is the window's. A zoomed page has fewer and larger pixels of its own, as with Ctrl and +."""
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle,
            viewport={"width": width // zoom, "height": height // zoom},
            device_pixel_ratio=zoom,
        )

    def prefer(self, scheme: str) -> None:
        """Take `dark` or `light` as the user's colour scheme."""
        if self.name == "chromium":
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            return
        with self.driver.context(self.driver.CONTEXT_CHROME):
            preference = "layout.css.prefers-color-scheme.content-override"
            self.run("Services.prefs.setIntPref(...arguments)", preference, _FIREFOX_SCHEMES[scheme])


def _chromium(program: str, driver: str) -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = program, True
    for flag in _CHROMIUM_FLAGS.split():
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # It does not start as root otherwise.
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def _firefox(program: str, driver: str) -> webdriver.Firefox:
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("-headless")
    # Setting a preference while it runs needs access to the browser's own window.
    return webdriver.Firefox(options, webdriver.FirefoxService(driver, service_args=["--allow-system-access"]))
