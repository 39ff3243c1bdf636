"""One table's result, its story and its versions."""
