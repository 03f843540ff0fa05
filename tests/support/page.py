"""Using the web page as a person does."""


def press(page, label):
    page.wait_for_selector("body:not(.working)")
    page.get_by_role("button", name=label, exact=True).click()


def follow(page, label):
    page.get_by_role("link", name=label).first.click()
