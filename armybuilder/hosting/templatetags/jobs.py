from django import template
from django.http import HttpRequest

from armybuilder.hosting.jobs import JobStatus, status_of
from armybuilder.hosting.models import Job

register = template.Library()


@register.inclusion_tag("admin/hosting/last_jobs.html")
def last_jobs(request: HttpRequest) -> dict[str, list[JobStatus]]:
    """For superusers alone, since a failure names the server's files."""
    return {"statuses": [status_of(job) for job in Job] if request.user.is_superuser else []}
