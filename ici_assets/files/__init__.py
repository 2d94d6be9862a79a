"""What all readers and writers of files share: text, YAML, tables and limits on size."""
