"""The services that carry a message out of the club: the browsers' push services, and chats."""
