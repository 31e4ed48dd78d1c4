"""A small LTI 1.3 platform on loopback, written from the standard. It can also refuse and hang."""

import threading
import time
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, Response, abort, jsonify, render_template_string, request
from werkzeug.serving import make_server

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2/"
LEARNER, TEACHER = f"{VOCABULARY}membership#Learner", f"{VOCABULARY}membership#Instructor"
ASSISTANT = f"{VOCABULARY}membership/Instructor#TeachingAssistant"
_POSTING = """<form method="post" action="{{ to }}">
{% for name, value in fields.items() %}<input type="hidden" name="{{ name }}" value="{{ value }}">
{% endfor %}</form><script>document.forms[0].submit()</script>"""


@cache
def private_key(name):
    return rsa.generate_private_key(65537, 2048)


def member(id, number="", name="", email="", roles=(LEARNER,), **more):
    known = {"lis_person_sourcedid": number, "name": name, "email": email}
    return {"user_id": id, "roles": list(roles), **known, **more}


ONE, TWO, THREE = (member(f"u{n}", f"s{n}") for n in (1, 2, 3))
TESS = member("t1", name="Tess Teacher", roles=[TEACHER])


class Lms:
    def __init__(self, site):
        self.site, self.key_id = site, "first"
        self.people, self.columns = [ONE, TWO, THREE, TESS], {}  # each column's resource id
        self.gradebook, self.scores, self.asked = {}, [], []  # `asked` has each request's path
        self.faults = {}  # by the end of a path: a status, "hang", "drip", "flood" and so on
        self.registration = self.chosen = None
        self.stopped = threading.Event()
        self.app = Flask(__name__)
        self.app.before_request(self._misbehave)
        for name in ("configuration", "register", "keys", "token", "members", "items", "auth"):
            self.app.route(f"/{name}", methods=["GET", "POST"])(getattr(self, name))
        self.app.post("/items/<column>/scores")(self.score)
        self.app.get("/course")(self.course)
        self.app.post("/chosen")(self.take_choice)

    @contextmanager
    def running(self):
        server = make_server("127.0.0.1", 0, self.app, threaded=True)
        self.url = f"http://localhost:{server.port}"  # to a browser, another site than 127.0.0.1
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield self
        finally:
            self.stopped.set()
            server.shutdown()

    def _misbehave(self):
        self.asked.append(request.path)
        match self.faults.get(request.path.rpartition("/")[2]):
            case int(status):
                abort(status)
            case "hang":
                self.stopped.wait(5)
                abort(504)
            case "drip":
                return Response(" " for _ in iter(lambda: self.stopped.wait(0.02), True))
            case "flood":
                return " " * 200_000
            case "nonsense":
                return "<html>Down for maintenance"
            case "redirect":
                return "", 302, {"Location": "/elsewhere"}
            case "endless":
                return {"members": []}, {"Link": f'<{request.url}>; rel="next"'}
        return None

    def configuration(self):
        paths = {
            "authorization_endpoint": "auth",
            "token_endpoint": "token",
            "registration_endpoint": "register",
            "jwks_uri": "keys",
        }
        about = {"issuer": self.url, TOOL.replace("tool", "platform"): {"version": "1"}}
        return about | {name: f"{self.url}/{it}" for name, it in paths.items()}

    def register(self):
        if request.headers.get("Authorization") != "Bearer let-me":
            abort(401)
        self.registration = request.json
        return request.json | {"client_id": "client", TOOL: {"deployment_id": "7"}}

    def keys(self):
        public = private_key(self.key_id).public_key()
        key = jwt.algorithms.RSAAlgorithm.to_jwk(public, as_dict=True)
        return {"keys": [key | {"kid": self.key_id, "alg": "RS256"}]}

    def from_tool(self, token, audience):
        """Its claims, if the key that the tool publishes has signed it."""
        keys = jwt.PyJWKSet.from_dict(self.site.app.test_client().get("/lti/keys").json)
        key = keys[jwt.get_unverified_header(token)["kid"]]
        return jwt.decode(token, key, ["RS256"], audience=audience, issuer="client")

    def token(self):
        self.from_tool(request.form["client_assertion"], f"{self.url}/token")
        if request.form["scope"] not in self.registration["scope"].split():
            abort(400)
        return {"access_token": request.form["scope"], "expires_in": 3600}

    def _needs(self, scope):
        if request.headers.get("Authorization") != f"Bearer {scope}":
            abort(401)

    def members(self):
        """Two to a page."""
        self._needs(f"{ROSTER}scope/contextmembership.readonly")
        start = request.args.get("from", 0, type=int)
        more = {"Link": f'<{self.url}/members?from={start + 2}>; rel="next"'}
        return {"members": self.people[start : start + 2]}, more if self.people[start + 2 :] else {}

    def items(self):
        self._needs(f"{GRADES}scope/lineitem.readonly")
        columns = self.columns.items()
        return jsonify([{"id": f"{self.url}/items/{it}", "resourceId": of} for it, of in columns])

    def score(self, column):
        """As Moodle does, it refuses a score that is not a whole second later than the last."""
        self._needs(f"{GRADES}scope/score")
        score = request.json
        user, second = score["userId"], int(datetime.fromisoformat(score["timestamp"]).timestamp())
        if column not in self.columns or user not in [it["user_id"] for it in self.people]:
            abort(400 if column in self.columns else 404)
        if any(it[:2] == (column, user) and it[2] >= second for it in self.scores):
            abort(409)
        self.scores.append((column, user, second))
        is_final = score["gradingProgress"] == "FullyGraded"
        self.gradebook[user] = (score["scoreGiven"], score["scoreMaximum"]) if is_final else None
        return "", 204

    def claims(self, who, *, set_id="", choosing=False, course="101"):
        services = {"lineitems": f"{self.url}/items"}
        settings = {
            "deep_link_return_url": f"{self.url}/chosen",
            "accept_types": ["ltiResourceLink"],
            "accept_presentation_document_targets": ["window"],
            "data": "opaque",
        }
        link = {f"{CLAIM}resource_link": {"id": "1"}, f"{CLAIM}custom": {"drills_set": set_id}}
        return {
            "iss": self.url,
            "aud": "client",
            "iat": int(time.time()),
            "exp": int(time.time()) + 60,
            "sub": who["user_id"],
            "name": who["name"],
            "email": who["email"],
            f"{CLAIM}lis": {"person_sourcedid": who["lis_person_sourcedid"]},
            f"{CLAIM}roles": who["roles"],
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}deployment_id": "7",
            f"{CLAIM}context": {"id": course, "title": f"<i>Statistics</i> {course}"},
            f"{CLAIM}message_type": f"Lti{'DeepLinking' if choosing else 'ResourceLink'}Request",
            f"{GRADES}claim/endpoint": services | {"lineitem": set_id and f"{self.url}/items/1"},
            f"{ROSTER}claim/namesroleservice": {"context_memberships_url": f"{self.url}/members"},
        } | ({f"{DEEP}deep_linking_settings": settings} if choosing else link)

    def signed(self, asked, claims, key=None):
        """The form that answers a login. A claim of None is left out."""
        claims = {"nonce": asked["nonce"]} | claims
        claims = {name: value for name, value in claims.items() if value is not None}
        token = jwt.encode(claims, private_key(key or self.key_id), "RS256", {"kid": self.key_id})
        return {"state": asked["state"], "id_token": token}

    def log_in(self, http):
        """What the tool asks of the platform, for a browser in its own window."""
        query = {"iss": self.url, "client_id": "client", "login_hint": "1", "in_window": 1}
        return dict(parse_qsl(urlsplit(http.get("/lti/login", query_string=query).location).query))

    def launch(self, who, *, changes=(), **options):
        """The tool's response, and the browser that has it."""
        http = self.site.app.test_client()
        form = self.signed(self.log_in(http), self.claims(who, **options) | dict(changes))
        return http.post("/lti/launch", data=form), http

    def course(self):
        """For a real browser: a page that launches the tool in a frame."""
        if "framed" not in request.args:
            frame = '<iframe src="{{ request.url }}&framed" width="900" height="600"></iframe>'
            return render_template_string(frame)
        is_choosing, tool = request.args["to"] == "choose", self.registration[TOOL]
        target = (tool["messages"][0] if is_choosing else tool)["target_link_uri"]
        hints = {"login_hint": request.args["as"], "lti_message_hint": request.args["to"]}
        fields = {"iss": self.url, "client_id": "client", "target_link_uri": target, **hints}
        to = self.registration["initiate_login_uri"]
        return render_template_string(_POSTING, to=to, fields=fields)

    def auth(self):
        asked, to = request.args, request.args["lti_message_hint"]
        assert asked["redirect_uri"] in self.registration["redirect_uris"]
        who = next(it for it in self.people if it["user_id"] == asked["login_hint"])
        fields = self.signed(asked, self.claims(who, set_id=to, choosing=to == "choose"))
        return render_template_string(_POSTING, to=asked["redirect_uri"], fields=fields)

    def take_choice(self):
        self.chosen = self.from_tool(request.form["JWT"], self.url)
        return "Added to the course"
