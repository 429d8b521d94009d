"""What `import game` offers beyond the rules. Each part loads when it is first used."""
