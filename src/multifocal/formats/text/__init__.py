"""What the text formats share: lines, cells, numbers and names."""
