"""The commands of scripts/llama. docs/llama.md gives their methods."""
