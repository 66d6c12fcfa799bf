"""What happens to a character: harm, exploits, drugs and the passing of time."""
