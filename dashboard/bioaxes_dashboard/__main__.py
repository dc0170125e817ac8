from bioaxes_dashboard.main import main

main(prog_name="bioaxes")
