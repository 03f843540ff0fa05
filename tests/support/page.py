"""Using the web page as a person does, and its API as a script does."""

from fastapi.testclient import TestClient

from xlink.web.app import create_app

_DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", {dataTransfer}));
}"""


def drop(page, name, text):
    page.wait_for_selector("main[aria-busy=false]")
    page.evaluate(_DROP, [name, text])


def press(page, label):
    page.wait_for_selector("body:not(.working)")
    page.get_by_role("button", name=label, exact=True).click()


def follow(page, label):
    page.get_by_role("link", name=label).first.click()


def api_of(corpus):
    """A client whose paths follow the printed address and `api`."""
    app = create_app(corpus)
    return TestClient(app, base_url=f"http://127.0.0.1:8765{app.state.root}/api")
