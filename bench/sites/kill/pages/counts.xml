<page><data source="counts"/></page>
