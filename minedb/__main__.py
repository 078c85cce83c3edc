from minedb.cli.app import main

main()
