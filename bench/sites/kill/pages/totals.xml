<page><data source="totals"/></page>
