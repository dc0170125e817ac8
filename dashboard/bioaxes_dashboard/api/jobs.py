"""The jobs, which every open page asks about once a second."""

from typing import Any

from flask import Blueprint, Response, jsonify, request

from bioaxes.lenses import LENSES
from bioaxes.store import jobs, runs
from bioaxes_dashboard.state import link
from bioaxes_dashboard.wording import duration, for_form

routes = Blueprint("jobs", __name__)


@routes.get("/jobs")
def list_jobs() -> Response:
    """List the jobs, with a stamp that changes when a run appears, goes or is renamed.

    `exists` is of the run that the asking page shows, which another tab may have deleted.
    """
    shown = [_describe(job) for job in reversed(jobs.listed()) if not job.task.skips_queue]
    exists = runs.find(request.args.get("run", "")) is not None
    return jsonify(jobs=shown, runs=runs.change_stamp(), exists=exists)


@routes.post("/jobs/<job_id>/<any(cancel, dismiss, again):action>")
def act(job_id: str, action: str) -> Response:
    if job := jobs.find(job_id):
        {"cancel": job.cancel, "dismiss": job.dismiss, "again": job.start_again}[action]()
    return list_jobs()


def _describe(job: jobs.Job) -> dict[str, Any]:
    state = job.state()
    left = "" if state.seconds_left is None else f" · {duration(state.seconds_left)} left"
    renamed = f". It was saved already, as “{state.earlier_name}”, and is now renamed."
    words = {
        "queued": "Waiting for its turn",
        "running": state.stage + left,
        "done": "Finished" + (renamed if state.earlier_name else ""),
        "failed": f"Failed. {for_form(state.error, job.task.page)}",
        "cancelled": "Cancelled",
    }
    page = job.task.page
    opens = {"result" if page in LENSES and page != "axes" else "run": state.run}
    return {
        "id": job.id,
        "title": state.name or job.task.title,
        "status": state.status,
        "active": state.is_active,
        "page": page,
        "curves": state.curves,
        "done": round(state.done, 3),
        "text": words[state.status],
        "href": link(page, **opens) if state.run and runs.find(state.run) else None,
    }
