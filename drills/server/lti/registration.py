"""Dynamic registration: the LMS opens an instructor's address, and the two swap their details."""

from typing import Any
from urllib.parse import urlsplit

import requests
from pylti1p3.dynamic_registration import DynamicRegistration

from drills.errors import DrillsError
from drills.server.lti import services
from drills.server.lti.platforms import Platform
from drills.server.lti.tool import Tool
from drills.server.lti.transport import explained, origin, session_for

_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"


def register(tool: Tool, *, site: str, configuration_url: str, token: str | None) -> None:
    """`site` is the LMS that the instructor named. Nothing is fetched from anywhere else."""
    if origin(configuration_url) != origin(site):
        raise DrillsError(f"That address was for {site}, not for {origin(configuration_url)}.")
    with explained():
        platform = _Exchange(tool, site, configuration_url, token).register()["platform"]
    tool.platforms.add(platform)


class _Exchange(DynamicRegistration):
    description = "Correlation and regression: assignments, marking and a tutor."

    def __init__(self, tool: Tool, site: str, configuration_url: str, token: str | None) -> None:
        self.tool, self.site, self.url, self.token = tool, site, configuration_url, token
        self.client_name = f"drills: {tool.classroom.title}"

    def get_request_session(self) -> requests.Session:
        return session_for([self.site])

    def get_openid_configuration_endpoint(self) -> str:
        return self.url

    def get_registration_token(self) -> Any:
        return self.token

    def lti_registration_data(self) -> dict[str, Any]:
        address = self.tool.address
        choosing = {
            "type": "LtiDeepLinkingRequest",
            "target_link_uri": address("choose"),
            "label": self.client_name,
        }
        return {
            "application_type": "web",
            "client_name": self.client_name,
            "response_types": self.response_types,
            "grant_types": self.grant_types,
            "token_endpoint_auth_method": "private_key_jwt",
            "initiate_login_uri": address("login"),
            "redirect_uris": [address("launch")],
            "jwks_uri": address("keys"),
            "scope": " ".join((services.SCORES, services.COLUMNS, services.MEMBERS)),
            _TOOL: {
                "domain": urlsplit(address("launch")).netloc,
                "target_link_uri": address("launch"),
                "description": self.description,
                "claims": ["iss", "sub", "name", "email"],
                "messages": [choosing],
            },
        }

    def complete_registration(
        self, openid_configuration: dict[str, Any], openid_registration: dict[str, Any]
    ) -> dict[str, Platform]:
        platform = Platform(
            issuer=str(openid_configuration["issuer"]),
            client_id=str(openid_registration["client_id"]),
            deployment=str(openid_registration[_TOOL].get("deployment_id") or ""),
            site=self.site,
            login_url=str(openid_configuration["authorization_endpoint"]),
            token_url=str(openid_configuration["token_endpoint"]),
            keys_url=str(openid_configuration["jwks_uri"]),
            audience=str(openid_configuration.get("authorization_server") or ""),
        )
        return {"platform": platform}
