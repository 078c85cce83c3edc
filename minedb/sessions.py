"""From `views` to `visits`: each view with its session."""

from minedb.executor import Executor
from minedb.options import Options


def cut_sessions(db: Executor, options: Options, *, own_ids: bool) -> None:
    db.progress("cutting sessions")

    def cut(shard: Executor) -> None:
        shard.define("sessions/dated_views", timeout=options.timeout)
        shard.make("sessions/periods", timeout=options.timeout, own_ids=own_ids)
        shard.make("sessions/visits")
        shard.drop("dated_views", "periods")

    db.each(cut)
    if options.trails:
        db.each(lambda shard: shard.make("sessions/referrer_hosts"))
        db.make("sessions/own_hosts")
        db.each(_follow_trails)
        db.each(cut)


def _follow_trails(shard: Executor) -> None:
    shard.make("sessions/trail_links")
    shard.make("sessions/trail_origins", "trail_links")
    while shard.value("sessions/trail_moves"):
        shard.make("sessions/trail_origins", "trail_links")
    shard.make("sessions/trail_views", "views")
    shard.drop("trail_links")
