"""Firefox and WebKit, through WebDriver, since Playwright drives only its own builds of them."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Visitor:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def until(self, script, *arguments):
        wait = WebDriverWait(self.driver, 60, poll_frequency=0.05)
        return wait.until(lambda _: self.driver.execute_script(script, *arguments), script)

    def settle(self):
        self.until("return document.querySelector('html[data-python=ready]') !== null")
        self.until("return document.querySelector('[aria-busy=true]') === null")
        return self

    def go(self, link):
        self.driver.get(f"{self.address}#{link}")
        self.until(
            "return document.querySelector('.current')?.id === arguments[0]",
            link.removeprefix("explore/").split("?")[0].split("/")[0],
        )
        return self.settle()

    def find(self, selector):
        found = self.driver.find_element("css selector", f".current .part.current :is({selector})")
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", found)
        return found

    def text(self, selector):
        return " ".join(self.find(selector).get_attribute("textContent").split())

    def type(self, name, text):
        field = self.find(f'[name="{name}"]')
        self.driver.execute_script("arguments[0].focus(); arguments[0].select()", field)
        webdriver.ActionChains(self.driver).send_keys(text + webdriver.Keys.TAB).perform()
        return self.settle()

    def click(self, selector):
        self.find(selector).click()
        return self.settle()

    def press(self, label):
        buttons = self.driver.find_elements(
            "css selector", ".current .part.current button, dialog[open] button"
        )
        button = next(each for each in buttons if each.get_attribute("textContent") == label)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", button)
        button.click()
        return self.settle()


@pytest.fixture(scope="module", params=[firefox, webkit])
def engine(request):
    return request.param


@pytest.fixture(scope="module", params=["hosted", "file"])
def lesson(request, engine, addresses):
    with engine() as driver:
        driver.set_window_size(1366, 900)
        yield Visitor(driver, addresses[request.param])
