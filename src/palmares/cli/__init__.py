"""The `palmares` command. Modules import the library late, so that help is instant."""
