"""Games as text: records in and out, diagrams, links and studies."""
