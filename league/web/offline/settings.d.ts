// From `worker` in views.py.
declare const SETTINGS: {
  version: string;
  bundle: string;
  offline: string;
  icon: string;
  logo: string | null;
  headers: Record<string, string>;
};
