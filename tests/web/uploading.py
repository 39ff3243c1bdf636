from io import BytesIO


def upload(text):
    return BytesIO(text.encode()), "games.csv"
