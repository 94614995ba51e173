"""What particular pages show, worked out for their templates."""
