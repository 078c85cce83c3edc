"""From access logs to stored requests, and from those to page views."""
