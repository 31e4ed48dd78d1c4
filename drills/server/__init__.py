"""`drills serve`: a class's sets in the browser. Marks and rules come from the layers below."""
