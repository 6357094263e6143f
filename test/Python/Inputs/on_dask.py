"""on_dask.py SCRIPT ARGUMENT...: runs the script with --dask, on two worker processes."""
import logging
import runpy
import sys


def keep_to_loopback(event, arguments):
    if event in ("socket.bind", "socket.connect", "socket.sendto"):
        address = arguments[1]
        if isinstance(address, tuple) and address[0] != "127.0.0.1":
            raise RuntimeError(f"{event} to {address} would leave the loopback interface")


# The workers import this file too.
sys.addaudithook(keep_to_loopback)

if __name__ == "__main__":
    from distributed import LocalCluster

    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1",
                      dashboard_address="127.0.0.1:0", worker_dashboard_address="127.0.0.1:0",
                      scheduler_kwargs={"dashboard": False}, local_directory=".",
                      silence_logs=logging.ERROR) as cluster:
        sys.argv = [*sys.argv[1:], "--dask", cluster.scheduler_address]
        runpy.run_path(sys.argv[0], run_name="__main__")
        print(cluster.scheduler.n_tasks, "tasks ran on the cluster", file=sys.stderr)
