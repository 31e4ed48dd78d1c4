"""An instructor's steps to connect the stand-in LMS."""

import re

from tests.server.lti.stand_in_lms import TESS


def invitation(lms, instructor):
    instructor.post("/lms/invitations", site=f"{lms.url}/my/courses")
    return re.findall(r"/lti/register\?key=[\w-]+", instructor.get("/lms/").text)[-1]


def open_invitation(lms, address, configuration=None):
    """As the LMS does: without our cookie."""
    configuration = configuration or f"{lms.url}/configuration"
    query = f"&openid_configuration={configuration}&registration_token=let-me"
    return lms.site.app.test_client().get(address + query)


def connect(lms, instructor, **options):
    response, _ = lms.launch(TESS, **options)
    key = re.search(r"/lms/course\?key=([\w-]+)", response.text)[1]
    assert "Tess Teacher" in instructor.text(f"/lms/course?key={key}")
    assert instructor.post("/lms/course", key=key).status_code == 303
    return key
