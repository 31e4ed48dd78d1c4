"""LTI 1.3: sign-in from one course of an LMS, its roster, and scores passed back to it."""
