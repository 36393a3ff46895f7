"use strict";

showOverview();
showGroups();
showSuppressions();
showTargets();
startView();
