"""The browser and the server that the tests of the form use."""

from web.form.conftest import address as address
from web.form.conftest import browser as browser
