from tests.viewer.conftest import browser, page, tab

__all__ = ["browser", "page", "tab"]
