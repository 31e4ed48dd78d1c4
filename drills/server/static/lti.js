// The pages that an LMS may open in a frame.

const link = document.getElementById("own-window");
if (link && top === self) location.replace(link.href);
// The LMS honours each launch once.
link?.addEventListener("click", () => {
  link.parentElement.style.display = "none";
  document.getElementById("opened").hidden = false;
});

if (document.getElementById("registered")) (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
