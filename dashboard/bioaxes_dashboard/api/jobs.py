"""The jobs, which every open page asks about once a second."""

from typing import Any

from flask import Blueprint, Response, jsonify

from bioaxes.lenses import LENSES
from bioaxes.store import jobs, runs
from bioaxes_dashboard.state import link
from bioaxes_dashboard.wording import duration, for_form

routes = Blueprint("jobs", __name__)


@routes.get("/jobs")
def list_jobs() -> Response:
    """List the jobs, with a stamp that changes when a run appears, goes or is renamed."""
    shown = [_describe(job) for job in reversed(jobs.listed()) if not job.task.skips_queue]
    return jsonify(jobs=shown, runs=runs.change_stamp())


@routes.post("/jobs/<job_id>/<any(cancel, dismiss):action>")
def act(job_id: str, action: str) -> Response:
    if job := jobs.find(job_id):
        job.cancel() if action == "cancel" else job.dismiss()
    return list_jobs()


def _describe(job: jobs.Job) -> dict[str, Any]:
    state = job.state()
    left = "" if state.seconds_left is None else f" · {duration(state.seconds_left)} left"
    words = {
        "queued": "Waiting for its turn",
        "running": state.stage + left,
        "done": "Finished",
        "failed": f"Failed. {for_form(state.error, job.task.page)}",
        "cancelled": "Cancelled",
    }
    page = job.task.page
    opens = {"result" if page in LENSES and page != "axes" else "run": state.run}
    return {
        "id": job.id,
        "title": job.task.title,
        "status": state.status,
        "active": state.is_active,
        "page": page,
        "curves": state.curves,
        "done": round(state.done, 3),
        "text": words[state.status],
        "href": link(page, **opens) if state.run and runs.find(state.run) else None,
    }
