from warchest.cli.main import main

raise SystemExit(main())
