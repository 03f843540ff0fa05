"""A project's data views, saved searches and dashboard for Kibana."""
