"""Joining by invitation: an applicant's name and force wait as drafts until the GM approves them."""
