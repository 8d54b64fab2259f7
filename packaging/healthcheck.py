"""The image's health check. It exits with 0 if the bot's /healthz answers 200, and else with 1."""

import sys
from http.client import HTTPConnection, HTTPException

from monos.settings import load_settings

address = load_settings().health_address
if address is None:
    sys.exit("HEALTH_ADDRESS is not set.")
try:
    connection = HTTPConnection(*address, timeout=5)
    connection.request("GET", "/healthz")
    response = connection.getresponse()
    print(response.read().decode())
except (OSError, HTTPException) as error:
    sys.exit(f"The bot did not answer: {error}")
sys.exit(response.status != 200)
