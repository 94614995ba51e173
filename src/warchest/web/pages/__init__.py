"""One module for each page. Every module here is found and imported when the app is made."""
