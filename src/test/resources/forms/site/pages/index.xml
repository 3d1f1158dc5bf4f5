<page><data source="notes"/></page>
