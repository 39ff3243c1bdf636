"""Parts that pages of any feature use. Their markup is in `templates/widgets/`."""
