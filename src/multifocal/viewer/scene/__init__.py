"""What a picture shows, whoever draws it: positions, scales and colours."""
